"""Checking the address of a class server, and saying what DNS records and certificate it needs.

A student controls every page that their server sends. A browser keeps such a page away from a teacher's
sign-in only if the two have different host names, so each person's server has a subdomain of its own.
"""

import ipaddress
import re
import ssl
import stat
import subprocess
from pathlib import Path

from ...errors import GraspError
from .site import Settings

_EXAMPLE = "grasp.example.edu"


def check_address(settings: Settings) -> None:
    try:
        is_local = ipaddress.IPv4Address(settings.address or "127.0.0.1").is_loopback
    except ValueError:
        raise GraspError("--address must be an IPv4 address of this machine, such as 127.0.0.1.") from None
    if not is_local and not settings.certificate:
        raise GraspError("Passwords would cross the network without encryption. Add --certificate and --key.")
    if settings.domain and not is_domain(settings.domain):
        raise GraspError(f"--domain must be a name such as {_EXAMPLE}, with no https:// and no port.")
    if settings.certificate or settings.key:
        _check_certificate(settings)


def is_domain(text: str) -> bool:
    return bool(re.fullmatch(r"([a-z0-9][a-z0-9-]{0,62}\.)+[a-z][a-z0-9-]{1,62}", text))


def address_advice(settings: Settings) -> str:
    if not settings.domain:
        return (
            "This is a trial, which only a browser on this machine can open (Chrome, Edge or Firefox). "
            f"For a class, add --domain, --certificate and --key. {_needs(_EXAMPLE)}"
        )
    if settings.certificate:
        return _needs(settings.domain)
    return (
        f"{_needs(settings.domain)} A web server in front must serve both names on port 443, "
        f"and pass their requests on to {settings.bind_url}, with WebSockets and the Host header."
    )


def _needs(domain: str) -> str:
    return (
        f"Each person's server has its own subdomain, so DNS must lead both {domain} and *.{domain} "
        "to this machine, and the certificate must cover both names."
    )


def _check_certificate(settings: Settings) -> None:
    try:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(settings.certificate, settings.key, password="")
    except OSError:
        raise GraspError("--certificate and --key must name a matching pair of PEM files.") from None
    if Path(settings.key).stat().st_mode & stat.S_IROTH:
        raise GraspError(f"Students could read the key. Run: chmod o-r {settings.key}")
    if domain := settings.domain:
        for shown, host in [(domain, domain), (f"*.{domain}", f"any-login.{domain}")]:
            if not _covers(settings.certificate, host):
                raise GraspError(f"{settings.certificate} does not cover {shown}. {_needs(domain)}")
    elif not settings.address.startswith("127."):
        raise GraspError(f"Add the server's name, as in --domain {_EXAMPLE}. {_needs(_EXAMPLE)}")


def _covers(certificate: str, host: str) -> bool:
    command = ["openssl", "x509", "-noout", "-in", certificate, "-checkhost", host]
    return "does match" in subprocess.run(command, capture_output=True, text=True).stdout
