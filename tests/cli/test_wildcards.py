"""`import` expands the wildcards that a Windows shell passes on."""


def test_import_expands_a_pattern(shell):
    shell("new --ruleset wasteland Ana=30")
    for name in ("Cy", "Bo"):
        (shell.folder / f"[GM] {name}.csv").write_text(f"Name,HP\n{name},9\n")
    assert shell.json("import '[GM]*.csv'")["added"] == ["Bo", "Cy"]
    assert "*.json" in shell("import '*.json'", 1).stderr
