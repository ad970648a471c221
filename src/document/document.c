#include "document/document.h"

static void
block_free(gpointer data)
{
    PpBlock *block = data;

    g_ptr_array_unref(block->children);
    pp_table_free(block->table);
    if (block->drawing != NULL) {
        block->drawing->free(block->drawing);
    }
    g_bytes_unref(block->png);
    g_free(block);
}

static PpBlock *
block_new(PpBlockKind kind)
{
    PpBlock *block = g_new(PpBlock, 1);

    *block = (PpBlock){
        .kind = kind,
        .text = "",
        .detail = "",
        .level = 1,
        .weight = 1,
        .children = g_ptr_array_new_with_free_func(block_free),
    };
    return block;
}

PpDocument *
pp_document_new(void)
{
    PpDocument *document = g_new(PpDocument, 1);

    *document = (PpDocument){
        .page = { .width = 595.28, .height = 841.89, .margin = 42, .columns = 1 },
        .title = "",
        .header = block_new(PP_BLOCK_STACK),
        .body = block_new(PP_BLOCK_STACK),
        .footer = block_new(PP_BLOCK_STACK),
        .arena = pp_arena_new(),
    };
    return document;
}

void
pp_document_free(PpDocument *document)
{
    if (document == NULL) {
        return;
    }
    block_free(document->header);
    block_free(document->body);
    block_free(document->footer);
    pp_arena_free(document->arena);
    g_free(document);
}

PpBlock *
pp_block_add(PpBlock *parent, PpBlockKind kind)
{
    PpBlock *block = block_new(kind);

    g_ptr_array_add(parent->children, block);
    return block;
}

static void
collect(const PpBlock *block, PpBlockKind kind, GPtrArray *found)
{
    if (block->kind == kind) {
        g_ptr_array_add(found, (gpointer)block);
    }
    for (guint i = 0; i < block->children->len; i++) {
        collect(pp_block_child(block, i), kind, found);
    }
}

GPtrArray *
pp_block_collect(const PpBlock *root, PpBlockKind kind)
{
    GPtrArray *found = g_ptr_array_new();

    collect(root, kind, found);
    return found;
}
