"""The command that serves the table page."""

import click

from bedroll.cli.options import DEFAULT_CAMPAIGN, campaign_path, command


@command("serve", reports=False)
@click.option("--port", type=click.IntRange(0, 65535), default=8622, show_default=True, help="0 takes any.")
@click.option("--lan", is_flag=True, help="Let phones on the same network in, for the players' links.")
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
def serve(port: int, lan: bool, no_open: bool) -> None:
    """Open the table page: a screen for the GM, and one for each player.

    It prints the GM's link, which is new each time. With no campaign yet, the page starts one.

    \b
    Examples:
      bedroll serve
      bedroll serve --lan
    """
    import threading
    import webbrowser

    from bedroll.web.server import Server

    path = campaign_path()
    server = Server(path, port, lan=lan, as_last_time=path is DEFAULT_CAMPAIGN)
    click.echo(server.link)
    click.echo("That is the GM's link: keep it to yourself. Ctrl-C stops the page.", err=True)
    if (served := server.access.path.name) != path.name:
        click.echo(
            f"It shows {served}, as last time. For other commands to use that, add -c {served}.", err=True
        )
    if server.access.lan:
        click.echo("Phones on this network can join: their links are on the Players page.", err=True)
    elif lan:
        click.echo("This computer is on no network, so phones cannot reach it.", err=True)
    else:
        click.echo("Only this computer can open it. For the players' phones, add --lan.", err=True)
    if not no_open:  # some browsers keep the call waiting until they close
        threading.Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
    server.run()
