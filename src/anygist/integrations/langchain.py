"""A LangChain document compressor."""

from collections.abc import Sequence

from anygist.errors import needs_extra

with needs_extra("langchain"):
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document

    from anygist.integrations.passages import PassageCutter


class AnygistCompressor(BaseDocumentCompressor, PassageCutter):
    """Keeps the sentences that answer the query, under one budget for all the documents.

    Takes the options of `Summarizer`. Offsets are in each result's `metadata["anygist"]`.
    """

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks = None
    ) -> list[Document]:
        excerpts = self._excerpts((document.page_content for document in documents), query)
        return [
            documents[index].model_copy(
                update={"page_content": text, "metadata": documents[index].metadata | metadata}
            )
            for index, (text, metadata) in excerpts.items()
        ]
