"""The class server: what this course adds to JupyterHub and nbgrader's exchange. deploy/ starts it.

as root       `enrolment` reads the roster, `setup` makes accounts and folders, `running` starts the hub,
              `libraries` keeps the teachers' library from students, and `memory` limits each student
as a person   `session` starts their JupyterLab, and `receipts` finds what they have handed in
as the staff  `hand_ins` receives work, and `returning` passes it to the grader and the feedback back

`site` says where everything is.
"""
