"""3MF files with nested copies, and the projects that PrusaSlicer and Bambu Studio save."""

import zipfile

import numpy as np
import pytest
import trimesh
from pytest import approx

from grasp_edu import GraspError, shapes

SCHEMAS = "http://schemas.microsoft.com/3dmanufacturing"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
TYPES = (
    f'<Types xmlns="{PACKAGE}/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>'
    "</Types>"
)
LINKS = (
    f'<Relationships xmlns="{PACKAGE}/relationships">'
    f'<Relationship Id="r" Target="/3D/main.model" Type="{SCHEMAS}/2013/01/3dmodel"/></Relationships>'
)


def block(size, at=(0, 0, 0)):
    return trimesh.creation.box(np.broadcast_to(size, 3)).apply_translation(at)


def mesh(number, *boxes, attributes="", more=""):
    whole = trimesh.util.concatenate(boxes)
    vertices = "".join('<vertex x="{}" y="{}" z="{}"/>'.format(*row) for row in whole.vertices)
    faces = "".join('<triangle v1="{}" v2="{}" v3="{}"/>'.format(*row) for row in whole.faces)
    inside = f"<vertices>{vertices}</vertices><triangles>{faces}</triangles>{more}"
    return f'<object id="{number}" {attributes}><mesh>{inside}</mesh></object>'


def copy(number, at=(0, 0, 0), matrix=None, tag="component", attributes=""):
    numbers = " ".join(map(str, [*(np.eye(3) if matrix is None else matrix).ravel(), *at]))
    return f'<{tag} objectid="{number}" transform="{numbers}" {attributes}/>'


def group(number, copies):
    return f'<object id="{number}"><components>{"".join(copies)}</components></object>'


def model(objects, built=(), attributes=""):
    items = "".join(copy(item, tag="item") if isinstance(item, int) else item for item in built)
    spaces = f'xmlns="{SCHEMAS}/core/2015/02" xmlns:p="{SCHEMAS}/production/2015/06" xmlns:x="urn:other"'
    return f"<model {spaces} {attributes}><resources>{objects}</resources><build>{items}</build></model>"


@pytest.fixture
def package(tmp_path):
    def write(main, others=None):
        members = {"[Content_Types].xml": TYPES, "_rels/.rels": LINKS, "3D/main.model": main}
        with zipfile.ZipFile(tmp_path / "part.3mf", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in (members | (others or {})).items():
                archive.writestr(name, '<?xml version="1.0" encoding="UTF-8"?>' + text)
        return tmp_path / "part.3mf"

    return write


def volume(path, **options):
    return 1e9 * shapes.load(path, **options).volume


def rows_of_cubes(pitch):
    row = group(2, [copy(1, (pitch * step, 0, 0)) for step in range(10)])
    rows = group(3, [copy(2, (0, pitch * step, 0)) for step in range(10)])
    return model(mesh(1, block(2)) + row + rows, [3])


def test_ten_rows_of_ten_cubes(package):
    path = package(rows_of_cubes(pitch=3))
    with pytest.raises(GraspError, match=r"(?s)100 separate bodies.*from 8 to 99"):
        shapes.load(path)
    assert volume(path, body="all") == approx(800)


def test_cubes_that_share_their_faces_are_one_slab(package):
    slab = shapes.load(package(rows_of_cubes(pitch=2)))
    assert (1e9 * slab.volume, 1e6 * slab.area) == approx((800, 960), rel=1e-5)


def test_a_billion_copies_are_counted_and_never_made(package):
    levels = "".join(group(level + 2, [copy(level + 1)] * 10) for level in range(9))
    with pytest.raises(GraspError, match="12,000,000,000 faces, and the limit"):
        shapes.load(package(model(mesh(1, block(2)) + levels, [10])))


@pytest.mark.parametrize("seed", range(10))
def test_nested_copies_stand_where_the_reference_library_puts_them(package, seed):
    lib3mf, rng = pytest.importorskip("lib3mf"), np.random.default_rng(seed)

    def somewhere(limit, tag):
        matrix = np.linalg.qr(rng.normal(size=(3, 3)))[0] * rng.uniform(0.5, 2, 3)
        return copy(rng.integers(1, limit), rng.uniform(-300, 300, 3), matrix, tag)

    objects = mesh(1, block((1, 2, 3))) + mesh(2, block(2, (5, 0, 0)))
    objects += "".join(
        group(number, [somewhere(number, "component") for _ in range(3)]) for number in (3, 4, 5)
    )
    path = package(model(objects, [somewhere(6, "item"), 5]))
    reference = lib3mf.get_wrapper().CreateModel()
    reference.QueryReader("3mf").ReadFromFile(str(path))
    reference.QueryWriter("stl").WriteToFile(str(path.with_suffix(".stl")))
    theirs, ours = trimesh.load_mesh(path.with_suffix(".stl")), shapes.load(path, body="all")
    assert len(ours.faces) == len(theirs.faces)
    assert theirs.kdtree.query(1000 * ours.vertices)[0].max() < 0.01


BLOCK, INSIDE, THROUGH = block((40, 30, 20)), block(10), block((10, 10, 50))


@pytest.mark.parametrize(
    ("prusa", "bambu", "other", "expected"),
    [
        ("ParameterModifier", "modifier_part", INSIDE, 24_000),
        ("ParameterModifier", "modifier_part", THROUGH, 24_000),
        ("SupportBlocker", "support_blocker", THROUGH, 24_000),
        ("SupportEnforcer", "support_enforcer", block(10, (90, 0, 0)), 24_000),
        ("NegativeVolume", "negative_part", INSIDE, 23_000),
        ("NegativeVolume", "negative_part", THROUGH, 22_000),
        ("ModelPart", "normal_part", INSIDE, 24_000),
        ("ModelPart", "normal_part", THROUGH, 27_000),
    ],
)
def test_a_slicers_object_is_what_it_would_print(package, prusa, bambu, other, expected):
    volumes = "".join(
        f'<volume firstid="{first}" lastid="{first + 11}">'
        f'<metadata type="volume" key="volume_type" value="{kind}"/></volume>'
        for first, kind in ((0, "ModelPart"), (12, prusa))
    )
    settings = {"Metadata/Slic3r_PE_model.config": f'<config><object id="1">{volumes}</object></config>'}
    assert volume(package(model(mesh(1, BLOCK, other), [1]), settings)) == approx(expected)

    parts = f'<part id="1" subtype="normal_part"/><part id="2" subtype="{bambu}"/>'
    members = {
        "3D/Objects/object_1.model": model(mesh(1, BLOCK) + mesh(2, other, attributes='type="other"')),
        "Metadata/model_settings.config": f'<config><object id="3">{parts}</object></config>',
    }
    copies = [copy(number, attributes='p:path="/3D/Objects/object_1.model"') for number in (1, 2)]
    assert volume(package(model(group(3, copies), [3], 'requiredextensions="p"'), members)) == approx(
        expected
    )


def test_only_a_shell_that_looks_inward_is_a_cavity(package):
    cavity = INSIDE.copy()
    cavity.invert()
    mirrored = copy(1, matrix=np.diag([-1, 1, 1]), tag="item")
    assert volume(package(model(mesh(1, BLOCK, cavity), [mirrored]))) == approx(23_000)
    assert volume(package(model(mesh(1, BLOCK) + mesh(2, INSIDE), [mirrored, 2]))) == approx(24_000)


def test_supports_unused_objects_and_a_collapsed_triangle_are_left_out(package):
    objects = mesh(1, BLOCK).replace("<triangles>", '<triangles><triangle v1="0" v2="0" v3="1"/>')
    objects += mesh(2, THROUGH, attributes='type="support"') + mesh(3, THROUGH)
    assert volume(package(model(objects, [1, 2]))) == approx(24_000)


@pytest.mark.parametrize(
    ("main", "words"),
    [
        (model(mesh(1, BLOCK), [1], 'requiredextensions="x"'), "extension 'urn:other'"),
        (model(mesh(1, BLOCK, more="<x:beamlattice/>"), [1]), "extension 'beamlattice'"),
        (model(group(1, [copy(1)]), [1]), "contains itself"),
        (model(mesh(1, BLOCK), [2]), "damaged"),
        (model(mesh(1, BLOCK), [1], 'unit="furlong"'), "'furlong'"),
    ],
    ids=range(5),
)
def test_the_refusal_names_the_cause(package, main, words):
    with pytest.raises(GraspError, match=f"part.3mf .*{words}"):
        shapes.load(package(main))
