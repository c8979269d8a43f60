"""The code inside the student's process and the judge's. `__main__` starts either.

Each takes one request at a time through its `pipe`, and gives one reply. `running.messages` has their types.
"""
