/* Source lines, read only from below one folder. */
#pragma once

#include "base/arena.h"
#include "profile/profile.h"

typedef struct PpSourceTree PpSourceTree;

/* Lists the folder's files. Hidden folders, and links to folders, are passed over. */
PpSourceTree *pp_source_tree_new(const char *root, GError **error);
void pp_source_tree_free(PpSourceTree *tree);

typedef struct {
    PpLines lines;
    guint context; /* lines before and after */
    guint most;    /* further lines are counted */
} PpExcerptRequest;

typedef struct {
    const char *text; /* numbered lines, or else a sentence that says why there are none */
    gboolean is_code;
} PpExcerpt;

/* The file is the one whose path shares the longest ending with the profile's. */
PpExcerpt pp_source_tree_excerpt(const PpSourceTree *tree, PpExcerptRequest request,
                                 PpArena *arena);
