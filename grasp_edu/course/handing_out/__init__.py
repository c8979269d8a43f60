"""Writing the folder that a teacher posts: the course so far, and nothing later or hidden.

`contents`    gathers the files, with the help of the next four
`later`       knows what is not out yet, and rewrites the mentions of it
`references`  finds the files that a notebook uses or links to
`sheets`      draws the personal sheets from the teacher's secret
`package`     copies the students' part of the library
`folder`      brings a folder up to date with the files, among the teacher's own
"""
