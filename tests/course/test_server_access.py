"""Who may sign in to a class server, and at which address. tests/hub/ tries the same on a real hub."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grasp_edu.course.hub.address import address_advice, check_address
from grasp_edu.course.hub.enrolment import ClassList
from grasp_edu.course.hub.oidc import Provider, ProviderOptions, check_addresses, chosen_provider, login_for
from grasp_edu.course.hub.site import Settings, hashed
from grasp_edu.errors import GraspError
from tests.course.certificates import make_certificate

pytest.importorskip("fcntl", reason="The class server needs Linux.")

DOMAIN = "grasp.example.edu"
PROVIDER = Provider(
    "https://id.example.edu", "grasp", "secret", "", "", "", False, email_domain="example.edu"
)


@pytest.fixture(scope="module")
def people():
    class_list = ClassList({}, Settings())
    class_list.enrol(["Ada.L@Example.edu", "kim", "bo@partner.org", "gone"], ["tess"])
    class_list.remove("gone")
    class_list.draw_missing_passwords()
    return class_list.people


@pytest.mark.parametrize(
    ("chosen", "url"),
    [
        (Settings(), "http://grasp.localhost:8000"),
        (Settings(domain=DOMAIN), f"https://{DOMAIN}"),
        (Settings(domain=DOMAIN, certificate="c.pem", port=443), f"https://{DOMAIN}"),
        (Settings(domain=DOMAIN, certificate="c.pem"), f"https://{DOMAIN}:8000"),
    ],
)
def test_the_address_and_what_it_needs(chosen, url):
    assert chosen.url == url and f"both {DOMAIN} and *.{DOMAIN}" in address_advice(chosen)


@pytest.mark.parametrize(
    ("names", "domain", "complaint"),
    [
        ([DOMAIN], DOMAIN, r"does not cover \*\.grasp"),
        (["*.example.edu"], DOMAIN, r"does not cover \*\.grasp"),
        ([f"*.{DOMAIN}"], DOMAIN, "does not cover grasp"),
        ([DOMAIN], "", "Add the server's name"),
        ([DOMAIN], f"https://{DOMAIN}", "with no https"),
        ([DOMAIN], "192.0.2.1", "must be a name"),
    ],
)
def test_a_certificate_must_cover_the_domain_and_its_subdomains(tmp_path, names, domain, complaint):
    certificate, key = map(str, make_certificate(tmp_path, *names))
    with pytest.raises(GraspError, match=complaint):
        check_address(Settings(domain=domain, certificate=certificate, key=key))


@pytest.mark.parametrize(
    ("claims", "login"),
    [
        ({"email": "ADA.L@example.edu"}, "ada.l"),
        ({"email": "tess@example.edu", "email_verified": True}, "tess"),
        ({"email": "bo@partner.org"}, "bo"),
        ({"email": "bo@example.edu"}, None),
        ({"email": "tess@example.edu", "email_verified": False}, None),
        ({"email": "téss@example.edu"}, None),
        ({"email": "\N{KELVIN SIGN}im@example.edu"}, None),
        ({"email": "gone@example.edu"}, None),
        ({"email": ""}, None),
        ({"preferred_username": "tess"}, None),
    ],
)
def test_an_address_signs_in_only_its_own_person(people, claims, login):
    assert login_for(PROVIDER, claims, people) == login


@settings(derandomize=True, max_examples=50)
@given(before=st.text(max_size=3), after=st.text(max_size=3))
def test_an_address_that_only_contains_the_teachers_is_refused(people, before, after):
    found = login_for(PROVIDER, {"email": f"{before}tess@example.edu{after}"}, people)
    assert found == (None if before or after else "tess")


def test_logins_alone_need_a_domain_or_another_claim(people):
    bare = replace(PROVIDER, email_domain="")
    with pytest.raises(GraspError, match=r"none is listed for: tess, kim\."):
        check_addresses(bare, people)
    by_name = replace(bare, claim="uid")
    check_addresses(by_name, people)
    found = [login_for(by_name, {"uid": name}, people) for name in ("Tess", "tess@elsewhere.org", "gone")]
    assert found == ["tess", None, None]


def test_unsafe_options_for_a_provider_are_refused(tmp_path):
    (secret := tmp_path / "secret").write_text("secret")
    options = ProviderOptions("http://id.example.edu", "grasp", secret)
    secret.chmod(0o644)
    with pytest.raises(GraspError, match="chmod o-r"):
        chosen_provider(None, options)
    secret.chmod(0o600)
    with pytest.raises(GraspError, match="must begin with https"):
        chosen_provider(None, options)
    with pytest.raises(GraspError, match="--oidc-secret-file"):
        chosen_provider(PROVIDER, replace(options, secret_file=None))


def test_only_those_whose_rights_change_are_signed_out(people):
    class_list = ClassList(people, Settings())
    class_list.enrol(["eve", "gone", "ada.l"], ["kim"])
    class_list.reset("Bo@partner.org")
    class_list.draw_missing_passwords()
    assert (class_list.signed_out, class_list.left_out) == (["kim", "bo"], ["gone"])
    assert {login: hashed(word) for login, word in class_list.passwords.items()} == {
        login: class_list.people[login].password_hash for login in ("bo", "eve")
    }
    assert class_list.people["ada.l"] == people["ada.l"] and class_list.people["gone"].removed
