# Writes a C file that embeds the fonts and everything under templates/, for base/assets.c.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/fonts/*.ttf ${PROJECT_SOURCE_DIR}/templates/*)

foreach(asset IN LISTS assets)
  string(MAKE_C_IDENTIFIER "pp_${asset}" symbol)
  string(APPEND asset_bytes "PP_EMBED(${symbol}, \"${PROJECT_SOURCE_DIR}/${asset}\");\n")
  string(APPEND asset_rows "    { \"${asset}\", ${symbol}, ${symbol}_end },\n")
  list(APPEND asset_paths ${PROJECT_SOURCE_DIR}/${asset})
endforeach()

set(assets_source ${PROJECT_BINARY_DIR}/embedded_assets.c)
file(CONFIGURE OUTPUT ${assets_source} @ONLY CONTENT [[
#include "base/assets.h"

#define PP_EMBED(symbol, path) \
    __asm__(".pushsection .rodata\n.balign 16\n" #symbol ":\n.incbin \"" path "\"\n" \
            #symbol "_end:\n.byte 0\n.popsection"); \
    extern const char symbol[] __attribute__((visibility("hidden"))); \
    extern const char symbol##_end[] __attribute__((visibility("hidden")))

@asset_bytes@
const PpAsset pp_assets[] = {
@asset_rows@    { NULL, NULL, NULL },
};
]])
# Link-time optimisation would part the table from the local symbols of the assembler.
set_source_files_properties(${assets_source} PROPERTIES OBJECT_DEPENDS "${asset_paths}"
                            COMPILE_OPTIONS -fno-lto)
