extends: tuts-tomb
name: Microsoft Tut's Tomb
description: Tut's Tomb in which a card may pair with its last cover, and the waste only with the pyramid.
tableau: {pair_with_cover: true}
waste: {pairs_with: [tableau]}
