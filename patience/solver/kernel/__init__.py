"""The compiled search, for games whose layout cards stay in place. Importing any module here but `scope` needs numba.

A position is the set of cards left, a cursor and a count of redeals. The stock never changes its order, so of the
undealt cards that are left, those below the cursor are the waste and the rest are the stock.
"""
