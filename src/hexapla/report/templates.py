"""The template settings that every generated page shares."""

import jinja2


def page_environment(package: str) -> jinja2.Environment:
    """For the templates in a package's `page` folder. Users' text is always escaped."""
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package, "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
