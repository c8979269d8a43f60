"""What a student is told of a cell that had to be stopped, by their own check and by the grader alike."""

CRASHED = "Python crashed or quit here. Look for exit(), or for a huge array."


def timed_out(seconds: int) -> str:
    return f"Stopped after {seconds} s. Look for a loop that never ends."
