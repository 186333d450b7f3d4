"""The language of formulas and `do` blocks. Nothing in it is ever run as Python.

Code goes through four stages, each of which takes a tree of the nodes in `tree`:

    parsing     text to a tree of what was written
    checking    names resolved, types checked, amounts and tables written out in place
    binding     for one character and plan: fields become cells or constants, and dead branches go
    (alike and splitting then rearrange it, to keep exact odds fast)
    running     against a `Table`, so that play, exact odds and simulation share it
"""
