"""The rulebook as one HTML page that needs no other file, for the screen and for print."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from aoe3.rulebook.book import Book


def as_html(book: Book) -> str:
    environment = Environment(
        loader=PackageLoader("aoe3.rulebook"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    return environment.get_template("book.html").render(book=book)
