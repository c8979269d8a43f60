"""Bringing a teacher's changes into a notebook that a student has worked in. No file is touched here.

`fingerprints`  what is remembered of each version that was handed out: a hash of every line
`versions`      which of those versions a student's notebook came from
`pairing`       which cell of one version is which cell of another
`notebook`      the merge itself, cell by cell and then line by line
"""
