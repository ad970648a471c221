/* A figure as a document holds it: able to draw itself for any room, and silent about profiles. */
#pragma once

#include "document/table.h"
#include "scene/scene.h"
#include "scene/typesetter.h"

/* The room and the type that something is laid out for. */
typedef struct {
    PpTypesetter *typesetter;
    PpTypeScale type;
    double width;
    double max_height; /* rows are folded to stay within it; may be INFINITY */
    guint max_rows;    /* likewise; may be G_MAXUINT */
    gboolean is_terse; /* a slide: no secondary columns, and only the notes that a mark needs */
} PpFrame;

typedef struct PpDrawing PpDrawing;

struct PpDrawing {
    const char *name;        /* its kind: letters only */
    const char *description; /* plain text: what it shows, for those who cannot see it */
    /* The caller frees both results. */
    PpScene *(*draw)(const PpDrawing *drawing, const PpFrame *frame);
    PpTable *(*tabulate)(const PpDrawing *drawing, const PpFrame *frame); /* the rows it draws */
    void (*free)(PpDrawing *drawing);
};
