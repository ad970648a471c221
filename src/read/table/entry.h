/* The function or loop that a row of a table stands for. */
#pragma once

#include "read/table/layout.h"

typedef struct {
    PpPlace place;
    PpCells cells; /* reading the row changes them */
    /* Only a page states these. */
    guint depth;   /* 1 for a function, 2 for its outermost loops; 0: not stated */
    char *regions; /* a loop's source regions, as "file: 1-2<br>file: 5-9" */
} PpRow;

/* Its texts point into the row. */
typedef struct {
    gboolean is_loop;
    gboolean is_marked; /* by a tree's arrow or circle, so that `has_children` is known */
    const char *name;   /* of the function; NULL for a loop of a tree */
    const char *module; /* "" if the row names none */
    PpLoop loop;        /* for a function, only its lines and has_children */
    GArray *regions;    /* PpLines; the caller makes the array */
} PpEntry;

/* Fails only for a row of loops without an id. */
gboolean pp_entry_read(PpEntry *entry, const PpLayout *layout, const PpRow *row);

/* Whether the text starts with a tree's arrow or circle, or names one of its loops. */
gboolean pp_entry_is_of_tree(const char *text);

/* Replaces the entities that ONE View writes, in place. A broken one stays as it is. */
char *pp_decode_entities(char *text);
