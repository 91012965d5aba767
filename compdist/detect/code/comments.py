"""Where comments stand in the code, and which are base or boilerplate."""

import numpy as np

from compdist.detect.code.collection import CodeCollection
from compdist.detect.code.parameters import CodeParameters
from compdist.detect.code.runs import RunIndex
from compdist.model.tokens import Mask


class Comments:
    """Its arrays have an entry for each word of a comment, unless they say otherwise."""

    def __init__(self, collection: CodeCollection, words: RunIndex, parameters: CodeParameters) -> None:
        code = collection.code
        token_offsets, word_offsets = (
            (columns.files.astype(np.int64) << 32) + np.concatenate([one[stream].starts for one in code.submissions])
            for stream, columns in (("code", code.tokens), ("comments", code.comments))
        )
        self.next_tokens = token_offsets.searchsorted(word_offsets)
        # A block is the comments between two tokens.
        self.blocks = (self.next_tokens + code.comments.files).astype(np.int32)

        most = collection.most_holders
        common = words.covered(words.holders(np.append(collection.distinct, np.int32(most + 1))) > most)
        comments = (np.diff(word_offsets, prepend=-1) != 0).cumsum()
        shares = np.bincount(comments, common)[comments] / np.bincount(comments)[comments]
        self.discounted: Mask = shares >= parameters.given_comment_share
        given_words = np.bincount(self.next_tokens[self.discounted], minlength=len(token_offsets) + 1)
        self.breaks: Mask = given_words >= parameters.breaking_words  # for each token: a long given comment precedes it
