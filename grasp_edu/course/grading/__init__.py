"""Grading a class. `command` runs the steps, which are in this order:

read     `master`; `submissions` and `canvas_names` for whose each file is; `finding_work` for the work in it
receive  `receiving` adds each copy to the record in `course/marks/`, and `kept_copies` keeps its files
run      `batch` and `marking`, through the engine in `course/running/`, into a `saved_run` each
write    `outputs` formats the entries as grades.csv, `uploads`, `pages` and `totals`
compare  `copying/` finds the pairs of submissions that the class report lists as alike

`deciding` has the commands that change the record without running anything.
"""
