"""The tab "Hand over": packing a bundle, and opening one."""

from aoe3.common import limits
from aoe3.common.json_data import Json
from aoe3.ruleset.bundle import Bundle, open_bundle
from aoe3.web.workshop.request import Endpoint, WorkshopRequest, to_download
from aoe3.workbench.bundling.packing import pack_variants
from aoe3.workbench.workshop.starting import free_folder_for, unpack


def _pack(call: WorkshopRequest) -> Json:
    packed = pack_variants(call.workshop.selection_for(call.file), folders=[call.workshop.folder.path])
    return {"file": to_download(packed.name, packed.data), "names": list(packed.bundle.files), "notes": packed.notes}


def _uploaded(call: WorkshopRequest) -> Bundle:
    return open_bundle(call.body, call.word("name") or "upload")


def _look_into(call: WorkshopRequest) -> Json:
    bundle = _uploaded(call)
    return {"names": list(bundle.files), "into": free_folder_for(call.workshop.folder, bundle)}


def _unpack(call: WorkshopRequest) -> Json:
    return {"variant": unpack(call.workshop.folder, _uploaded(call), call.word("into").strip())}


ENDPOINTS = [
    Endpoint("GET", "bundle", _pack),
    Endpoint("POST", "bundle/contents", _look_into, limits.BUNDLE_BYTES),
    Endpoint("POST", "bundle/unpack", _unpack, limits.BUNDLE_BYTES),
]
