"""Running a homework. `engine.Engine` is the one way in, for `check`, `progress`, `grade` and the tests.

    the student's process                 the judge's process
    their cells, once, in order           the master's locked cells, and each test that asks a Question
    answers calls  ◀──── arguments ────   Question.check, require, score
                   ─── plain values ──▶   verdicts, pictures, points

A teacher's plain `assert` test runs in the student's process, as it does under nbgrader. A pass can be faked
there, so under `grade` a third process, the referee, repeats the test in the way that the judge would.

before   `slots` describes the master's cells; `recognise` and `align` find them in the student's notebook;
         `named_files` finds the files that their cells read
during   `engine` plans, and `walk` takes each `process` through the cells, by sending them `messages`;
         `pool` keeps processes for the next notebook; `temporary` notices a full disk
around   `sandbox` starts and ends a process, inside `bubblewrap` where it can
inside   `worker/` is the code that runs in those processes
after    `findings` turns each cell's `outcome` into points and notes
"""
