"""The code inside the processes of the student, the judge and the referee. `__main__` starts each.

Each takes one request at a time through its `pipe`, and gives one reply. `running.messages` has their types.
"""
