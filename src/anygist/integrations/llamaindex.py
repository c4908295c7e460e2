"""A LlamaIndex node postprocessor."""

from typing import Any

from anygist.errors import needs_extra

with needs_extra("llamaindex"):
    from llama_index.core import Settings
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import BaseNode, MetadataMode, NodeWithScore, QueryBundle

    from anygist.integrations.passages import Excerpt, PassageCutter

_MEDIA = ("image", "image_path", "image_url", "image_resource", "audio_resource", "video_resource")


class AnygistPostprocessor(BaseNodePostprocessor, PassageCutter):
    """Keeps the sentences that answer the query, under one budget for all the nodes.

    Takes the options of `Summarizer`; `tokens` counts with `Settings.tokenizer` by default.
    Offsets are in each result's `metadata["anygist"]`, which the LLM is not shown.
    """

    @classmethod
    def class_name(cls) -> str:
        return "AnygistPostprocessor"

    def _own_tokenizer(self) -> Any:
        return Settings.tokenizer

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        texts = (
            "" if _has_media(hit.node) else hit.get_content(MetadataMode.NONE) for hit in nodes
        )
        excerpts = self._excerpts(texts, query_bundle.query_str if query_bundle else None)
        return [
            hit.model_copy(update={"node": _cut(hit.node, excerpts[index])})
            if index in excerpts
            else hit
            for index, hit in enumerate(nodes)
            if index in excerpts or _has_media(hit.node)
        ]


def _has_media(node: BaseNode) -> bool:
    return any(getattr(node, name, None) for name in _MEDIA)


def _cut(node: BaseNode, excerpt: Excerpt) -> BaseNode:
    copy = node.model_copy()
    copy.set_content(excerpt.text)
    copy.metadata = node.metadata | excerpt.metadata
    copy.excluded_llm_metadata_keys = [*node.excluded_llm_metadata_keys, *excerpt.metadata]
    copy.excluded_embed_metadata_keys = [*node.excluded_embed_metadata_keys, *excerpt.metadata]
    return copy
