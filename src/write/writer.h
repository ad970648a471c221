/* A writer is one output format. To add one, define it in a file and list it in write/writers.c. */
#pragma once

#include "template/template.h"

/* A file that belongs beside the output, such as an image of a Markdown page. */
typedef struct {
    char *path; /* relative to the output's folder */
    GBytes *bytes;
} PpAttachment;

typedef struct {
    const PpAnalysis *analysis; /* for JSON alone */
    const PpDocument *document; /* NULL for a writer that needs none */
    const PpTheme *theme;
    const PpTheme *dark_theme; /* for readers who prefer one; NULL if the user chose the theme */
    PpTypesetter *typesetter;
    const char *date; /* YYYY-MM-DD, perhaps with " HH:MM:SS"; or NULL */
    double dpi;
    gboolean is_transparent;
    gboolean has_live_svg_text;
    gboolean is_lone_figure;
    const char *stem; /* the output's name without folder or extension; NULL if it is no file */
    GPtrArray *attachments; /* PpAttachment; a writer may add to it if there is a stem */
} PpWriteJob;

typedef struct {
    const char *extension; /* "pdf" */
    gboolean needs_document;
    PpMedium medium;
    gboolean (*write)(const PpWriteJob *job, GString *out, GError **error);
} PpWriter;

/* By extension, in any case. */
const PpWriter *pp_writer_find(const char *extension, GError **error);

/* The frame for a figure of the document, when it is drawn at this width outside any page. */
PpFrame pp_job_frame(const PpWriteJob *job, double width);
