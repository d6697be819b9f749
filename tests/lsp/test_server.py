"""`aoe3 lsp` as an editor meets it: a real process, and pytest-lsp's client."""

import asyncio
import sys

import pytest
import pytest_lsp
from lsprotocol import types

from support import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="module")

# The ship takes two UTF-16 units, and the decomposed ü two code points.
LINE = "  mint: {name: Mu\u0308nze 🚢, age: 1, points: owner.%s}"
VARIANT = f"# Größe\r\nbuildings:\r\n{LINE}\r\n"
PART = len(LINE.partition("%")[0].encode("utf-16-le")) // 2


@pytest_lsp.fixture(
    scope="module", config=pytest_lsp.ClientServerConfig([sys.executable, "-m", "aoe3", "lsp", "--stdio"])
)
async def client(lsp_client: pytest_lsp.LanguageClient):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    lsp_client.started = await lsp_client.initialize_session(types.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()


async def faults_after(client, uri, send):
    client.diagnostics.pop(uri, None)
    send()
    async with asyncio.timeout(60):
        while uri not in client.diagnostics:
            await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    return list(client.diagnostics[uri])


async def opened(client, path, text):
    params = types.DidOpenTextDocumentParams(types.TextDocumentItem(path.as_uri(), "yaml", 1, text))
    faults = await faults_after(client, path.as_uri(), lambda: client.text_document_did_open(params))
    return types.TextDocumentIdentifier(path.as_uri()), faults


def on_line(line, start, end):
    return types.Range(types.Position(line, start), types.Position(line, end))


async def test_a_rule_file_from_fault_to_definition(client, tmp_path):
    file, (fault,) = await opened(client, tmp_path / "für mich.yaml", VARIANT % "shps")
    assert (fault.range, fault.severity) == (on_line(2, PART, PART + 4), types.DiagnosticSeverity.Error)
    assert fault.message == "a player has no `shps`\nDid you mean `ships`?"

    cursor = types.Position(2, PART + 2)
    offered = await client.text_document_completion_async(types.CompletionParams(file, cursor))
    assert offered.items[0].text_edit == types.TextEdit(on_line(2, PART, PART + 4), "ships")

    mended = types.DidChangeTextDocumentParams(
        types.VersionedTextDocumentIdentifier(2, file.uri),
        [types.TextDocumentContentChangeWholeDocument(VARIANT % "ships")],
    )
    assert await faults_after(client, file.uri, lambda: client.text_document_did_change(mended)) == []

    hover = await client.text_document_hover_async(types.HoverParams(file, cursor))
    assert hover.range == on_line(2, PART, PART + 5)
    assert hover.contents.value.startswith("ships: a number")

    target, *_ = await client.text_document_definition_async(types.DefinitionParams(file, cursor))
    players = ROOT / "rules" / "players.yaml"
    assert target.uri == players.as_uri()
    assert players.read_text(encoding="utf-8").split("\n")[target.range.start.line].startswith("  ships:")

    data = (await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(file))).data
    legend = client.started.capabilities.semantic_tokens_provider.legend.token_types
    tokens = [data[start : start + 5] for start in range(0, len(data), 5)]
    assert (tokens[0][2], legend[tokens[0][3]]) == (len("# Größe"), "comment")
    assert (sum(token[1] for token in tokens[2:]), tokens[-1][2], legend[tokens[-1][3]]) == (PART, 5, "property")


async def test_a_scenario_follows_the_variant_that_is_open_beside_it(client, tmp_path):
    variant, _ = await opened(client, tmp_path / "mint.yaml", VARIANT % "ships")
    steps = "Angenommen die Variante mint.yaml\r\nUnd ein Spiel mit 3 Spielern\r\nDann hat Rot $5\r\n"
    file, faults = await opened(
        client, tmp_path / "a.feature", f"# language: de\r\nFunktion: F\r\nSzenario: S\r\n{steps}"
    )
    assert faults == []
    offered = await client.text_document_completion_async(types.CompletionParams(file, types.Position(5, 13)))
    assert any("${1:" in each.text_edit.new_text for each in offered.items)

    closed = types.DidCloseTextDocumentParams(variant)
    (fault,) = await faults_after(client, file.uri, lambda: client.text_document_did_close(closed))
    assert (fault.range.start.line, "mint.yaml" in fault.message) == (3, True)


async def test_another_kind_of_file_gets_no_answers(client, tmp_path):
    uri = (tmp_path / "notes.txt").as_uri()
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "text", 1, "bui")))
    params = types.CompletionParams(types.TextDocumentIdentifier(uri), types.Position(0, 3))
    assert await client.text_document_completion_async(params) is None
