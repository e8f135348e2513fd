"""The template settings that every generated page shares."""

import jinja2


def page_environment(package: str) -> jinja2.Environment:
    """For the templates in a package's `page` folder and the report's. Text is always escaped."""
    loaders = [jinja2.PackageLoader(name, "page") for name in (package, "hexapla.report")]
    return jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
