/* What the two halves of compiling share: compile.c walks the elements, and attributes.c reads one.
 */
#pragma once

#include "template/expression.h"
#include "template/files.h"

/* Where compiling stands. Each element works on a copy, so names end with their element. */
typedef struct {
    PpExpressionContext context;
    const PpTemplateFiles *files;
    const PpTemplateFile *file;
    const char *file_name;
    unsigned content; /* PpContent */
    const char *parent;
    guint depth;
    GHashTable *parts; /* the element of a built-in part -> the step of its first use */
    GError **error;
} Compiler;

#define REFUSE(compiler, ...)                                                                      \
    pp_fail_at((compiler)->error, PP_ERROR_PARSE, (compiler)->context.place, __VA_ARGS__)

/* Leaves the compiler in the scope of the element's rows, if it has any. */
gboolean pp_compile_attributes(Compiler *compiler, const xmlNode *node, PpStep *step);

/* Brings the name of a <let> or <param> into reach. */
gboolean pp_declare(Compiler *compiler, PpStep *step);

static inline const char *
name_of(const xmlNode *node)
{
    return (const char *)node->name;
}

static inline gboolean
is_element(const xmlNode *node, const char *name)
{
    return node != NULL && node->type == XML_ELEMENT_NODE && g_str_equal(name_of(node), name);
}

static inline PpArena *
arena_of(const Compiler *compiler)
{
    return compiler->context.template->arena;
}
