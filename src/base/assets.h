/* Files compiled into the library: fonts/ and templates/. */
#pragma once

#include <glib.h>

typedef struct {
    const char *path; /* from the project's root, as in "templates/report.xml" */
    const char *data; /* followed by a NUL */
    const char *end;
} PpAsset;

/* Sorted by path; a NULL path ends it. */
extern const PpAsset pp_assets[];

/* NULL if there is no such file. */
const PpAsset *pp_asset_find(const char *path);

static inline gsize
pp_asset_size(const PpAsset *asset)
{
    return (gsize)(asset->end - asset->data);
}
