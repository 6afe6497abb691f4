"""Who may ask what of the server, and how it answers.

What is half entered is held in the page's address alone: the lines so far, a name for the entry, and the version of
the sheet on which it was begun.
"""

from collections.abc import Collection
from hmac import compare_digest
from secrets import token_hex
from urllib.parse import urlencode

from flask import Flask, abort, g, redirect, request, send_from_directory
from werkzeug import Response

from tallyhand.cli.output import terminal
from tallyhand.cli.web.links import Links
from tallyhand.cli.web.screens import Screens, language_of_pages
from tallyhand.library.beginning import Beginning, BeginningError
from tallyhand.library.keeping import ChangedError, Keeper, RecordRefusedError, version_of
from tallyhand.library.language import LANGUAGES
from tallyhand.library.offering import answered
from tallyhand.library.questions import after
from tallyhand.library.saving import KeptFileError
from tallyhand.records.lines.words import LineError
from tallyhand.rules.wording import msg

LONGEST_REQUEST = 1 << 17
_MOST_STEPS = 20
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with none at all, a browser would hide the origin of our own forms too
    "Cache-Control": "no-store",
}
_TYPES = {"css": "text/css", "js": "text/javascript"}
"""Windows would look them up in its registry, which may be wrong."""
_NO_WAY_IN = msg("This link does not open a score. Ask the scorer for a new one.")


def site(keeper: Keeper, start: Beginning, links: Links, hosts: Collection[str]) -> Flask:
    app, screens, usual = Flask(__name__, static_folder=None), Screens(keeper), terminal.language.code

    @app.before_request
    def admit() -> None:
        wishes = (
            tag.partition("-")[0].lower() for tag, _ in sorted(request.accept_languages, key=lambda each: -each[1])
        )
        terminal.speak(language_of_pages(next((code for code in wishes if code in LANGUAGES), usual)))
        secret, own_origin = request.path.split("/")[1].encode(), f"http://{request.host}"
        g.is_scorer = compare_digest(secret, links.scorer.encode())
        may_read = g.is_scorer or compare_digest(secret, links.watcher.encode())
        is_cross_site = request.headers.get("Sec-Fetch-Site") == "cross-site"
        is_our_own = (request.origin or own_origin) == own_origin and not is_cross_site
        may_ask = may_read if request.method in ("GET", "HEAD") else g.is_scorer and is_our_own
        if not may_ask or request.host.partition(":")[0] not in hosts:
            abort(Response(terminal.language(_NO_WAY_IN), 403))

    @app.after_request
    def guard(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.get("/<_>/page.<any(css, js):kind>")
    def part_of_the_page(_: str, kind: str) -> Response:
        return send_from_directory(app.root_path, f"page.{kind}", mimetype=_TYPES[kind])

    @app.get("/<_>/version")
    def version(_: str) -> Response:
        return Response(screens.look().version)

    @app.get("/<_>/")
    def page(_: str) -> Response | str:
        now, given = screens.look(), request.args
        if not g.is_scorer:
            return screens.for_watchers(now)
        if now.is_new:
            answers = [*given.getlist("agreed"), *given.getlist("answer")]
            return screens.opening(now, start._replace(language=terminal.language), answers[: 2 * _MOST_STEPS])
        lines, entry, sheet = given.getlist("line")[-_MOST_STEPS:], given.get("entry", ""), given.get("sheet", "")
        if given.get("saved") == now.version:
            return screens.for_the_scorer(now, notice=msg("Saved."))
        if lines and _name_of(entry, lines[-1]) in links.saved:
            return screens.for_the_scorer(now, notice=msg("That was saved already."))
        if now.kept and "answer" in given:
            line = answered(keeper, now.kept, "".join(lines[-1:]), given["answer"], terminal.language)
            lines += [line] if given["answer"].strip() else []
        if now.kept and ("answer" in given or (lines and not entry)):
            return _to(line=lines, entry=entry or token_hex(8), sheet=sheet or now.version) if lines else _to()
        return screens.for_the_scorer(now, lines, entry, sheet, is_again="again" in given)

    @app.post("/<_>/")
    def save(_: str) -> Response | tuple[str, int]:
        given = request.form
        if "begin" in given:
            return begin()
        lines, entry, versions = given.getlist("line"), given["entry"], (given["sheet"], given["after"])
        if not lines:
            abort(400)
        if (name := _name_of(entry, lines[-1])) in links.saved:
            return _to(line=lines, entry=entry)
        try:
            keeper.do(lines[-1], versions)
        except ChangedError:
            if (now := screens.look()).version != given["after"]:  # or else it is there already, whoever wrote it
                return _to(line=lines, entry=entry, sheet=now.version, again="")
        except (KeptFileError, LineError, RecordRefusedError) as error:
            return screens.for_the_scorer(screens.look(), lines, entry, given["sheet"], str(error)), 409
        links.remember(name)
        return _to(saved=given["after"])

    def begin() -> Response | tuple[str, int]:
        own, answers = start._replace(language=terminal.language), request.form.getlist("agreed")[: 2 * _MOST_STEPS]
        agreed = after(own, answers)[1]
        try:
            if screens.look().is_new and isinstance(agreed, Beginning):
                agreed.start(keeper.file)
        except (KeptFileError, BeginningError) as error:
            return screens.opening(screens.look(), own, answers, str(error)), 409
        return _to()

    return app


def _name_of(entry: str, line: str) -> str:
    """An address may be copied to another tab, and end there in another line."""
    return version_of(f"{entry} {line}")


def _to(**query: str | list[str]) -> Response:
    """So that a reload or the back button repeats nothing."""
    return redirect(f"{request.path}?{urlencode(query, doseq=True)}".rstrip("?"), 303)
