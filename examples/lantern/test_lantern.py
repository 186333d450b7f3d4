from bedroll.conformance import check


def test_lantern_conforms():
    check("lantern")
