"""Places faults in the text that is open."""

from aoe3.common.faults import Fault
from aoe3.common.source import SourceFile
from aoe3.workbench.editing.answers import Finding, Range, target_of
from aoe3.workbench.editing.overlay import lies_in


def placed(faults: list[Fault], file: SourceFile) -> list[Finding]:
    """Of what lies in other files, only that is kept which stops this one from being used."""
    findings = []
    for fault in faults:
        at = fault.location
        if at and lies_in(at, file):
            # House rules in a scenario are read without their indent.
            written, read = file.line(at.line).rstrip(), at.file.line(at.line).rstrip()
            indent = len(written) - len(read) if read and written.endswith(read) else 0
            start, end = Range.of(at)
            stretch = Range(start.shifted(indent), end.shifted(indent))
            if start.column + indent >= len(written) > 0:  # something is missing at the end of the line
                stretch = Range.on_line(start.line, len(written) - 1, len(written))
            findings.append(Finding(stretch, fault.severity, fault.message, fault.hint))
        elif fault.severity == "fault" or at is None:
            message = f"{at}: {fault.message}" if at else fault.message
            elsewhere = next(iter(target_of(at)), None) if at else None
            findings.append(Finding(Range.of(file.whole_line(1)), fault.severity, message, fault.hint, elsewhere))
    return sorted(dict.fromkeys(findings), key=lambda finding: finding.range)
