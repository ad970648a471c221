/* Settles which runs a table holds, and whose each column is. */
#pragma once

#include "read/table/layout.h"

/* `typical` has for each column a cell that shows what the column holds. It may be empty. */
gboolean pp_layout_resolve(PpLayout *layout, PpCells typical, PpPlace place, GError **error);
