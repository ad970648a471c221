/* The tables and headings of an HTML page, as text. */
#pragma once

#include "read/table/entry.h"

typedef struct {
    const char *id;      /* "" without one */
    const char *heading; /* the last one above it, or "" */
    GArray *rows;        /* PpRow, with cut names made whole */
} PpPageTable;

typedef struct {
    GPtrArray *tables;   /* PpPageTable */
    GPtrArray *headings; /* strings */
    GStringChunk *strings;
    PpArena *arena;
} PpPage;

gboolean pp_page_probe(const PpSource *source);

/* Fails if the page is cut short. Its rows' places borrow the source's path. */
PpPage *pp_page_parse(const PpSource *source, GError **error);
void pp_page_free(PpPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpPage, pp_page_free)

static inline PpRow *
pp_page_row(const PpPageTable *table, guint index)
{
    return &g_array_index(table->rows, PpRow, index);
}

/* The text of a cell, or "" past the end of the row. */
static inline char *
pp_page_text(const PpRow *row, guint index)
{
    return index < row->cells.count ? row->cells.cells[index].text : (char *)"";
}
