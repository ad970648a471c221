#include "base/arena.h"

struct PpArena {
    GStringChunk *strings;
    GPtrArray *blocks;
};

PpArena *
pp_arena_new(void)
{
    PpArena *arena = g_new(PpArena, 1);

    arena->strings = g_string_chunk_new(4096);
    arena->blocks = g_ptr_array_new_with_free_func(g_free);
    return arena;
}

void
pp_arena_free(PpArena *arena)
{
    if (arena == NULL) {
        return;
    }
    g_string_chunk_free(arena->strings);
    g_ptr_array_unref(arena->blocks);
    g_free(arena);
}

const char *
pp_arena_copy(PpArena *arena, const char *text, gssize length)
{
    return g_string_chunk_insert_len(arena->strings, text, length);
}

const char *
pp_arena_printf(PpArena *arena, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return pp_arena_copy(arena, text, -1);
}

gpointer
pp_arena_keep(PpArena *arena, gpointer memory)
{
    g_ptr_array_add(arena->blocks, memory);
    return memory;
}
