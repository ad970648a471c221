# `cpack` in the build folder makes a Debian package.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The perfplate authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It reads MAQAO ONE View, perf, gprof and Intel Advisor, and writes reports\nand figures for papers, tickets, wikis and slides.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Pango is opened on first use, so dpkg-shlibdeps does not see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libpangoft2-1.0-0)
# With these files CPack also has dpkg run ldconfig.
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)

# Debian looks for these under other names.
install(FILES src/cli/shells/perfplate.zsh RENAME _perfplate
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions COMPONENT debian EXCLUDE_FROM_ALL)
install(FILES LICENSE RENAME copyright DESTINATION ${doc_dir} COMPONENT debian EXCLUDE_FROM_ALL)
set(CPACK_INSTALL_CMAKE_PROJECTS
    ${PROJECT_BINARY_DIR} perfplate ALL / ${PROJECT_BINARY_DIR} perfplate debian /)

set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
