/* What a template makes of a profile, and all that a writer needs: blocks of finished content. */
#pragma once

#include "document/drawing.h"

typedef enum {
    PP_BLOCK_HEADING,   /* text, level */
    PP_BLOCK_PARAGRAPH, /* text, tone, align */
    PP_BLOCK_LIST,      /* children: paragraphs */
    PP_BLOCK_STAT,      /* a large `text` over a small `detail`; tone */
    PP_BLOCK_CODE,      /* plain lines of source code in `text` */
    PP_BLOCK_TABLE,
    PP_BLOCK_FIGURE,
    PP_BLOCK_IMAGE, /* png, described by `text`; `height`, or 0 for its own; align */
    PP_BLOCK_RULE,  /* tone: PLAIN is strong, NOTE is thin, ACCENT is the short bar over a title */
    PP_BLOCK_ROW,   /* children side by side, as wide as their `weight` says */
    PP_BLOCK_STACK, /* children one below another */
    PP_BLOCK_PAGE_BREAK,
    PP_BLOCK_KIND_COUNT,
} PpBlockKind;

typedef enum {
    PP_TONE_PLAIN,
    PP_TONE_LEAD,   /* larger and muted, under a title */
    PP_TONE_NOTE,   /* small and muted */
    PP_TONE_ACCENT, /* strong, in the accent colour */
} PpTone;

typedef enum {
    PP_ALIGN_LEFT,
    PP_ALIGN_CENTER,
    PP_ALIGN_RIGHT,
} PpAlign;

typedef struct {
    PpBlockKind kind;
    const char *text, *detail; /* rich text in the document's arena; "\n" breaks a line */
    guint level;               /* 1 is a title, 2 a section, 3 a part of one */
    PpTone tone;
    PpAlign align;
    double weight; /* in a row; 1 by default */
    double height;
    gboolean lost_content;   /* a heading, after which something came to nothing */
    gboolean has_bullets;    /* a list */
    gboolean keeps_together; /* a stack that no page break may part, if it fits a page */
    gboolean is_spare;       /* such a stack, which PP_FLOW_FIT leaves out of a page without room */
    /* The block owns these. */
    GPtrArray *children;
    PpTable *table;
    PpDrawing *drawing;
    GBytes *png;
} PpBlock;

typedef enum {
    PP_FLOW_PAGES, /* content runs on to as many pages as it needs */
    PP_FLOW_FIT,   /* what stands between page breaks is folded until it fits one page */
    PP_FLOW_CROP,  /* one page as tall as its content, folded to stay within `height` */
} PpFlow;

typedef struct {
    double width, height, margin; /* points; a cropped page's height may be INFINITY */
    guint columns;
    PpFlow flow;
    PpScaleName scale;
} PpPageSetup;

typedef struct {
    PpPageSetup page;
    const char *title;               /* plain text */
    PpBlock *header, *body, *footer; /* stacks; any may be empty */
    PpArena *arena;
} PpDocument;

/* An empty document on A4. */
PpDocument *pp_document_new(void);
void pp_document_free(PpDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpDocument, pp_document_free)

/* Appends a new block to a list, row or stack, which owns it. */
PpBlock *pp_block_add(PpBlock *parent, PpBlockKind kind);

/* The blocks of one kind at any depth, in reading order. The caller frees only the array. */
GPtrArray *pp_block_collect(const PpBlock *root, PpBlockKind kind);

static inline const PpBlock *
pp_block_child(const PpBlock *block, guint index)
{
    return block->children->pdata[index];
}
