# What `cmake --install` copies. The installed tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/perfplate)
set(doc_dir ${CMAKE_INSTALL_DATADIR}/doc/perfplate)

install(TARGETS perfplate)
install(TARGETS perfplate_shared EXPORT perfplate INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/perfplate TYPE INCLUDE)

install(EXPORT perfplate NAMESPACE perfplate:: FILE perfplateConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(perfplateConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/perfplateConfigVersion.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/perfplate.pc.in perfplate.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/perfplate.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES templates/template.rng DESTINATION ${CMAKE_INSTALL_DATADIR}/perfplate)
install(FILES docs/perfplate.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES src/cli/shells/perfplate.bash RENAME perfplate
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES src/cli/shells/perfplate.zsh RENAME _perfplate
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)

file(GLOB font_licences fonts/*LICENSE*)
install(FILES LICENSE ${font_licences} DESTINATION ${doc_dir})
install(DIRECTORY docs/ DESTINATION ${doc_dir}/docs PATTERN perfplate.1 EXCLUDE)
