from generation.models.audits import Audit
from generation.models.configurations import ModelConfiguration
from generation.models.limits import ProviderLedger
from generation.models.questions import Evidence, Finding, Fingerprint, QuestionDraft, Revision
from generation.models.renderings import Rendering
from generation.models.runs import AgentCall, AgentRun, Job, Worker
from generation.models.setup import PipelineSettings, WriterFocus
from generation.models.steps import Step

__all__ = [
    "AgentCall",
    "AgentRun",
    "Audit",
    "Evidence",
    "Finding",
    "Fingerprint",
    "Job",
    "ModelConfiguration",
    "PipelineSettings",
    "ProviderLedger",
    "QuestionDraft",
    "Rendering",
    "Revision",
    "Step",
    "Worker",
    "WriterFocus",
]
