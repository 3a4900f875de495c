"""Arguments that several tools take."""

from typing import Annotated, Any

from pydantic import Field

from quizsite.api.paging import Text

Json = dict[str, Any]
Slug = Annotated[Text, Field(description="A regulation's slug, from list_regulations")]
BankSlug = Annotated[Text, Field(description="A bank's slug, from list_banks")]
Objective = Annotated[Text, Field(description="An objective's id, or its number in the bank")]
Release = Annotated[
    Text, Field(description="A release's id or name, from list_releases: its questions as signed")
]
Language = Annotated[Text, Field(description="A code such as `en`")]
Label = Annotated[Text, Field(description="A provision's label, such as `Article 33`")]
Model = Annotated[
    Text, Field(description="`provider:model`, or `rules` for no model. The site's own by default.")
]
Offset = Annotated[int, Field(ge=0, le=10**9, description="`next_offset` of the reply before")]
