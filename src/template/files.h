/* The XML of a template and of all that it includes, each file read once. */
#pragma once

#include "base/xml.h"

typedef struct {
    xmlDoc *document;
    const char *name; /* for errors */
    char *folder;     /* from the template's own; NULL for a built-in file */
    gsize size;       /* in nodes, with its includes expanded; 0 while they are being read */
    gboolean holds_words;
} PpTemplateFile;

typedef struct {
    char *folder; /* the only one from which files are read */
    const PpTemplateFile *main;
    GPtrArray *all;
    GHashTable *by_path;
} PpTemplateFiles;

/* Refuses a file that includes itself, or that expands past the limit on nodes. */
PpTemplateFiles *pp_template_files_read(const char *name_or_path, GError **error);
void pp_template_files_free(PpTemplateFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpTemplateFiles, pp_template_files_free)

/* The file that an <include>, or the element of a built-in part, stands for. */
static inline const PpTemplateFile *
pp_included_file(const xmlNode *element)
{
    return element->_private;
}

/* Whether a node is text other than white space. */
gboolean pp_is_words(const xmlNode *node);
/* Whether an element's content is text, and not blocks or nothing. */
gboolean pp_holds_words(const xmlNode *parent);

/* Reads a file that `from` names. */
GBytes *pp_template_files_read_beside(const PpTemplateFiles *files, const PpTemplateFile *from,
                                      const char *name, PpPlace place, GError **error);

/* Checks the user's files, or all of them, against the RELAX NG schema. */
gboolean pp_template_files_validate(const PpTemplateFiles *files, gboolean builtins_too,
                                    GError **error);

gboolean pp_fail_node_limit(PpPlace place, GError **error);
