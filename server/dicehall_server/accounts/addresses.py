"""Email addresses: which are valid, and which are the same."""

from hashlib import sha256

from dicehall_engine import Refusal


def clean_address(typed: str) -> str:
    # Its tables take a while to import, which a server without mail need not pay.
    from email_validator import EmailNotValidError, validate_email

    try:
        # No DNS is asked, and `.test` domains pass, so that an operator can try mail on a closed network.
        return validate_email(typed.strip(), check_deliverability=False, test_environment=True).normalized
    except EmailNotValidError as error:
        raise Refusal("bad_message", f"The field `email` is not an email address. {error}") from None


def address_key(address: str) -> str:
    """The same whatever the case. Keys show in a store's own logs, so this one is a hash."""
    return sha256(address.lower().encode()).hexdigest()[:32]


def for_transport(address: str) -> str:
    """With the domain in ASCII, which every mail server takes."""
    from email_validator import validate_email

    checked = validate_email(address, check_deliverability=False, test_environment=True)
    return f"{checked.local_part}@{checked.ascii_domain}"
