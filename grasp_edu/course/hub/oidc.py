"""A university's OpenID Connect provider: finding it, and matching its people to the roster."""

import json
import stat
import string
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests

from ...errors import GraspError
from ..files import writing_whole
from .address import is_domain
from .site import HubUser, Site

# Python's own lower() would also turn some other characters into these, such as the kelvin sign into k.
_LOWER_CASE = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


@dataclass(frozen=True)
class Provider:
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    authorize_url: str
    token_url: str
    userdata_url: str
    #: Whether the secret goes in a header of the request for a token, and not in its body.
    basic_auth: bool
    #: The field of the provider's answer that says who has signed in.
    claim: str = "email"
    #: Completes the address of someone who is listed by a login alone.
    email_domain: str = ""


@dataclass(frozen=True)
class ProviderOptions:
    """The options of deploy/install that begin with --oidc. Each is None if it was not given."""

    issuer: str | None = None
    client_id: str | None = None
    secret_file: Path | None = None
    claim: str | None = None
    email_domain: str | None = None


def saved_provider(site: Site) -> Provider | None:
    """None if people sign in with passwords."""
    return Provider(**json.loads(site.provider.read_bytes())) if site.provider.exists() else None


def save_provider(site: Site, provider: Provider | None) -> None:
    if provider is None:
        site.provider.unlink(missing_ok=True)
        return
    with writing_whole(site.provider) as partial:
        partial.touch(0o600)
        partial.write_text(json.dumps(asdict(provider), indent=1))


def chosen_provider(saved: Provider | None, options: ProviderOptions) -> Provider | None:
    if options == ProviderOptions():
        return saved
    issuer = options.issuer or (saved.issuer if saved else "")
    client_id = options.client_id or (saved.client_id if saved else "")
    if saved and (issuer.rstrip("/"), client_id) != (saved.issuer.rstrip("/"), saved.client_id):
        saved = None  # one provider's secret must never be sent to another
    secret = saved.client_secret if saved else ""
    if options.secret_file:
        secret = _read_secret(options.secret_file)
    if not (issuer and client_id and secret):
        raise GraspError("University sign-in needs --oidc-issuer, --oidc-client-id and --oidc-secret-file.")
    if options.email_domain and not is_domain(options.email_domain):
        raise GraspError("--oidc-email-domain must be the part of an address after its @, as in example.edu.")
    provider = _discover(issuer, client_id, secret)
    defaults = saved or provider
    return replace(
        provider,
        claim=options.claim or defaults.claim,
        email_domain=options.email_domain or defaults.email_domain,
    )


def check_addresses(provider: Provider, people: Mapping[str, HubUser]) -> None:
    unknown = [login for login, one in people.items() if not one.removed and not _address(provider, one)]
    if provider.claim == "email" and unknown:
        raise GraspError(
            f"People sign in by their email address, but none is listed for: {', '.join(unknown)}. "
            "List them by their addresses, or add --oidc-email-domain with the part that follows the @. "
            "If the provider sends their logins, name that claim, as in --oidc-claim preferred_username."
        )


def login_for(provider: Provider, claims: Mapping[str, Any], people: Mapping[str, HubUser]) -> str | None:
    """The whole address must match, because ada@elsewhere.org is not the roster's ada@example.edu."""
    name = claims.get(provider.claim)
    is_email = provider.claim == "email"
    # Many universities' providers issue the addresses themselves, and do not send email_verified.
    if not name or (is_email and claims.get("email_verified") in (False, "false")):
        return None
    for login, person in people.items():
        known_as = [_address(provider, person)] if is_email else [_address(provider, person), login]
        if not person.removed and str(name).translate(_LOWER_CASE) in known_as:
            return login
    return None


def _address(provider: Provider, person: HubUser) -> str:
    listed = person.listed_as.strip().translate(_LOWER_CASE)
    if "@" in listed:
        return listed
    return f"{listed}@{provider.email_domain}" if provider.email_domain else ""


def _read_secret(path: Path) -> str:
    try:
        secret = path.read_text().strip()
    except (OSError, UnicodeDecodeError):
        # The path is not repeated here, in case it is the secret itself.
        raise GraspError("--oidc-secret-file must name a text file that holds the client secret.") from None
    if path.stat().st_mode & stat.S_IROTH:
        raise GraspError(f"Students could read the client secret. Run: chmod o-r {path}")
    if not secret or "\n" in secret:
        raise GraspError(f"{path} must hold the client secret on one line, and nothing else.")
    return secret


def _discover(issuer: str, client_id: str, secret: str) -> Provider:
    address = f"{_encrypted(issuer).rstrip('/')}/.well-known/openid-configuration"
    try:
        answer = requests.get(address, timeout=20, allow_redirects=False)
        answer.raise_for_status()
        found = answer.json()
        named = found["issuer"]
        authorize_url = _encrypted(found["authorization_endpoint"])
        token_url = _encrypted(found["token_endpoint"])
        userdata_url = _encrypted(found["userinfo_endpoint"])
    except (requests.RequestException, KeyError, TypeError) as error:
        raise GraspError(
            f"{address} does not describe an OpenID Connect provider ({error}). Check --oidc-issuer."
        ) from None
    if named.rstrip("/") != issuer.rstrip("/"):
        raise GraspError(f"That provider calls itself {named}. If it is yours, give that as --oidc-issuer.")
    basic_auth = "client_secret_post" not in found.get("token_endpoint_auth_methods_supported", [])
    return Provider(issuer, client_id, secret, authorize_url, token_url, userdata_url, basic_auth)


def _encrypted(url: str) -> str:
    parts = urlsplit(url)
    is_local = parts.scheme == "http" and parts.hostname in ("127.0.0.1", "localhost")
    if parts.scheme != "https" and not is_local:
        raise GraspError(f"The provider's address {url} must begin with https://.")
    return url
