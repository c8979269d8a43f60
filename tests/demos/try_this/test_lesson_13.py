from grasp_edu.demos.cubesat import CatchDemo
from tests.demos.try_this.reader import Reader


def play(reader):
    """Press ▶, and return the headline of each frame until the film stops."""
    player, headlines = reader.player, []
    player.set_state({"playing": True})
    while player.playing:
        headlines.append(reader.headline)
        player.set_state({"value": player.value + 1})
    return [*headlines, reader.headline]


def right_and_left_corner_heights(demo):
    corners = demo.capture.outline(*demo.result.pose)
    return corners[corners[:, 0].argmax(), 1], corners[corners[:, 0].argmin(), 1]


def test_step_1_spin_loses_the_right_corner_until_the_jaws_are_quicker():
    reader = Reader(CatchDemo())
    film = play(reader)
    assert (film[0], film[-1]) == ("Closing: the body is in the zone.", "Missed: adjacent faces.")
    reader.slide("Closing time", 0.35)
    assert play(reader)[-1] == "Caught."
    reader.slide("Spin", 5)
    assert reader.headline == "Missed: one corner only."
    right, left = right_and_left_corner_heights(reader.demo)
    assert abs(left) < reader.demo.capture.limits().dy < right
    for hundredths in range(34, 4, -1):
        reader.slide("Closing time", hundredths / 100)
        assert reader.demo.result.captured == (hundredths <= 23)
        if hundredths != 23:  # there the corner meets the very end of a leg, and the pad may give way
            assert reader.headline.startswith("Caught") == (hundredths < 23)


def test_step_2_only_the_middle_start_catches():
    reader, heights = Reader(CatchDemo(spin=5, closing_time=0.23)), []
    reader.slide("Spin", 0)
    reader.slide("Closing time", 0.8)
    for start, outcome in [(-0.9, "Missed"), (-0.5, "Caught"), (-0.1, "Missed")]:
        reader.slide("Start at", start)
        assert reader.headline.startswith(outcome)
        heights.append(right_and_left_corner_heights(reader.demo)[0] / reader.demo.capture.limits().dy)
    assert heights[0] < -1 < heights[1] < 1 < heights[2]


def test_step_3_a_leg_stops_the_1u_that_the_rule_gives_up():
    reader = Reader(CatchDemo(closing_time=0.8, start=-0.1))
    reader.choose("Satellite", "1U")
    reader.slide("Closing time", 1)
    reader.slide("Start at", 0)
    assert play(reader)[-1] == "Caught, but only because a finger stopped it from leaving."
    assert "The paper's rule predicts a miss." in reader.words
