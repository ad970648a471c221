/* Spare blocks fill a page that has room, and never make another block fold. */
#pragma once

#include "layout/blocks.h"

/* As pp_blocks_fold(), but without the spare blocks for which the frame has no room. Earlier ones
 * have the first claim. */
PpScene *pp_blocks_fit(const PpBlock *const *blocks, guint count, PpSetting setting);
