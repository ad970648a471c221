/* Draws a document's blocks, each in one piece. */
#pragma once

#include "layout/text.h"

typedef struct {
    PpFrame frame;
    GHashTable *allowances; /* block -> the rows it may have, in place of the frame's; or NULL */
    guint page, page_count; /* for the marks in headers and footers */
} PpSetting;

/* A scene as wide as the frame and as tall as the block needs. */
PpScene *pp_block_draw(const PpBlock *block, const PpSetting *setting);

/* The same for blocks that stand one below another. */
PpScene *pp_blocks_draw(const PpBlock *const *blocks, guint count, const PpSetting *setting);

/* The space between two blocks; none if `above` is NULL. */
double pp_space_between(const PpBlock *above, const PpBlock *below, const PpFrame *frame);

gboolean pp_block_holds_figure(const PpBlock *block);
