"""The class server: what this course adds to JupyterHub and nbgrader's exchange. deploy/ starts it.

as root       `enrolment` reads the roster, `address` and `oidc` check where and how people sign in,
              `setup` makes accounts and folders, `libraries` keeps the teachers' library from students,
              `running` starts the hub, `sign_outs` ends sign-ins, and `system` deals with Linux.
              `confinement`, `disks` and `memory` limit each student.
as a person   `session` starts their JupyterLab
as a student  `assignment_list` serves that page: `updates` gets new work, `submitting` hands in,
              `receipts` finds what they have handed in, and `standing` says which copy counts
as the staff  `hand_ins` receives work, `returning` passes it to the grader and the feedback back,
              and `briefing` gives each student their own due dates

`site` says where everything is.
"""
