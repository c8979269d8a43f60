"""The one record of marks: an entry for each enrolled student and each assignment.

facts      `record` holds what the course has been told: rosters, exports, copies handed in and decisions.
           `rosters`, `exports`, `tables` and `timing` read them, and `adoption` takes in older gradebooks.
the class  `identity` and `class_list` work out which names, logins and ids are the same student.
entries    `term` gathers the facts, and `entries.decide` turns them into the mark that counts.

Every CSV file, page and report in `course/grading/` only formats those entries.
"""
