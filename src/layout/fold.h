#pragma once

#include "layout/blocks.h"

/* Draws the blocks with as many rows of their figures, tables and lists as keep them within the
 * frame's height. If even one row each is too much, they are drawn whole. */
PpScene *pp_blocks_fold(const PpBlock *const *blocks, guint count, PpSetting setting);
