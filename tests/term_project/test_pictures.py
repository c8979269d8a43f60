"""Each mark in the picture of a solid part is on its true place on the drawn solid."""

import base64
import dataclasses
import io

import numpy as np
import pytest
from PIL import Image

from grasp_edu import shapes
from grasp_edu.checks.project.job import Job
from grasp_edu.checks.project.pictures import VIEWS
from grasp_edu.checks.project.starting import generated_part
from grasp_edu.plots.hulls import view_matrix
from grasp_edu.plots.marks import Dot, Handle, Pixels
from grasp_edu.plots.palette import contact_role
from tests.cases import first_of

PARTS = {
    **{student: generated_part(student, "solid") for student in ("ab123", "cd456", "ef789")},
    "far from the origin": generated_part("gh012", "solid").moved((0.4, 1, 2), (1, -2, 0.5)),
    "mug": shapes.parts.mug(),
}


def drawn_points(scene):
    """Where the renderers put each coloured dot of the solid's image, in the scene's units."""
    (picture,) = (mark for mark in scene.marks if isinstance(mark, Pixels))
    image = np.asarray(Image.open(io.BytesIO(base64.b64decode(picture.png))))
    rows, columns = np.nonzero(image[..., 3])
    step = scene.pixel * picture.size[0] / image.shape[1]
    return picture.at + step * np.column_stack([columns + 0.5, -(rows + 0.5)])


@pytest.mark.parametrize("name", first_of(PARTS, 2))
def test_the_whole_solid_is_drawn_and_each_mark_is_on_it(name):
    job = Job.drawn("ab123", PARTS[name], "fixture", "carry")
    points, shown = job.part.sample(8, 0)[0], []
    for scene, view in zip(job.picture(points).scenes, VIEWS.values(), strict=True):
        screen, drawn = view_matrix(*view)[:2].T, drawn_points(scene)
        outline = job.part.vertices @ screen
        for pick in (np.min, np.max):
            np.testing.assert_allclose(pick(drawn, axis=0), pick(outline, axis=0), atol=2 * scene.pixel)
            assert scene.shows(pick(drawn, axis=0), margin=20)

        centroid, point, *contacts = (mark for mark in scene.marks if isinstance(mark, Dot))
        handles = [mark for mark in scene.marks if isinstance(mark, Handle)]
        indices = [int(handle.text) for handle in handles]
        places = np.array([mark.at for mark in (centroid, point, *contacts)])
        true_places = np.vstack([job.part.centroid, job.point, points[indices]]) @ screen
        np.testing.assert_allclose(places, true_places, atol=0.1 * scene.pixel)
        for place in places[1:]:  # a bracket's centroid may be in the air
            assert np.linalg.norm(drawn - place, axis=1).min() < 2 * scene.pixel
        for index, dot, handle in zip(indices, contacts, handles, strict=True):
            assert contact_role(index) in (dot.fill, dot.stroke)
            assert scene.shows(np.array(handle.at), margin=handle.radius)
        shown += indices
    assert sorted(shown) == list(range(8))


def test_p_is_hollow_only_where_the_solid_hides_it():
    block = shapes.rectangle(0.1, 0.08).extruded(0.06)
    job = Job.drawn("ab123", block, "grasp", "carry")
    nearest = block.vertices[(block.vertices @ view_matrix(*VIEWS["From above"])[2]).argmax()]
    job = dataclasses.replace(job, task=dataclasses.replace(job.task, point=nearest))
    dots = [[mark for mark in scene.marks if isinstance(mark, Dot)][1] for scene in job.picture().scenes]
    assert [dot.fill for dot in dots] == ["ink", "paper"]
