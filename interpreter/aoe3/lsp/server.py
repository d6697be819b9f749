"""Answers an editor's requests with the assistant, and checks all open files once the typing pauses."""

import asyncio
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path, uri_scheme

from aoe3.common.faults import RulesError
from aoe3.common.files import read_source
from aoe3.lsp import messages
from aoe3.workbench.editing.answers import Position, Target
from aoe3.workbench.editing.assistant import Assistant

_PAUSE = 0.05  # seconds without a key press
_SUFFIXES = (".yaml", ".yml", ".feature")


class Server(LanguageServer):
    """`paths` holds the open files that are ours, by their address."""

    def __init__(self, assistant: Assistant) -> None:
        # Whole texts are sent, as they are small, and pygls would misplace an edit after an unusual line separator.
        super().__init__("aoe3", metadata.version("aoe3"), types.TextDocumentSyncKind.Full)
        self.assistant = assistant
        self.paths: dict[str, Path] = {}
        self._checking: asyncio.Task[None] | None = None

    def take_text(self, uri: str) -> None:
        name = to_fs_path(uri) if uri_scheme(uri) == "file" else None
        if name and name.lower().endswith(_SUFFIXES):
            self.paths.pop(uri, None)
            self.paths[uri] = Path(name).resolve()
            self.assistant.put(name, self.workspace.get_text_document(uri).source)
            self.check_soon()

    def forget(self, uri: str) -> None:
        if path := self.paths.pop(uri, None):
            self.assistant.drop(path)
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
            self.check_soon()

    def check_soon(self) -> None:
        if self._checking:
            self._checking.cancel()
        self._checking = asyncio.get_running_loop().create_task(self._check())

    async def _check(self) -> None:
        """The file that changed last comes first. Any other may depend on it."""
        for uri, path in reversed(list(self.paths.items())):
            await asyncio.sleep(_PAUSE)
            units = self.units(uri)
            found = [
                messages.diagnostic(each, units, self.location(each.elsewhere) if each.elsewhere else None)
                for each in self.assistant.faults(path)
            ]
            version = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))

    @property
    def takes_blanks(self) -> bool:
        documents = self.client_capabilities.text_document
        items = documents.completion.completion_item if documents and documents.completion else None
        return bool(items and items.snippet_support)

    def units(self, uri: str) -> messages.Units:
        return messages.Units(self.workspace.get_text_document(uri).source, self.workspace.position_codec)

    def cursor(
        self, params: types.CompletionParams | types.HoverParams | types.DefinitionParams
    ) -> tuple[Path, Position]:
        uri = params.text_document.uri
        return self.paths[uri], self.units(uri).position(params.position)

    def location(self, target: Target) -> types.Location:
        if uri := next((uri for uri, path in self.paths.items() if path == target.path), None):
            return types.Location(uri, self.units(uri).range(target.range))
        text = ""
        with suppress(RulesError):
            text = read_source(target.path).text
        return types.Location(
            target.path.as_uri(), messages.Units(text, self.workspace.position_codec).range(target.range)
        )


def build_server(assistant: Assistant) -> Server:
    server = Server(assistant)
    # A file that is not ours, or is too large to read, has no answers.
    unanswered = suppress(RulesError)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.take_text(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        server.take_text(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(_: types.DidSaveTextDocumentParams) -> None:
        server.check_soon()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.forget(params.text_document.uri)

    @server.feature(
        types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[".", "$", "{", "(", " "])
    )
    def complete(params: types.CompletionParams) -> types.CompletionList | None:
        if (uri := params.text_document.uri) in server.paths:
            with unanswered:
                found, units = assistant.complete(*server.cursor(params)), server.units(uri)
                items = [
                    messages.completion_item(each, rank, units, server.takes_blanks) for rank, each in enumerate(found)
                ]
                return types.CompletionList(is_incomplete=False, items=items)
        return None

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        if (uri := params.text_document.uri) in server.paths:
            with unanswered:
                found = assistant.hover(*server.cursor(params))
                return messages.hover(found, server.units(uri)) if found else None
        return None

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> list[types.Location] | None:
        if params.text_document.uri in server.paths:
            with unanswered:
                return [server.location(each) for each in assistant.definitions(*server.cursor(params))]
        return None

    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.SemanticTokensLegend(messages.TOKEN_TYPES, []))
    def colours(params: types.SemanticTokensParams) -> types.SemanticTokens | None:
        if (uri := params.text_document.uri) in server.paths:
            with unanswered:
                return messages.semantic_tokens(assistant.tokens(server.paths[uri]), server.units(uri))
        return None

    return server
