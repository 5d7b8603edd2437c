# What `cmake --install` puts in place, and the Debian package of the same.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# So that building the program builds all that is installed.
add_dependencies(firstmove firstmove-check firstmove_library)
install(TARGETS firstmove firstmove-check firstmove_library)
set_target_properties(firstmove firstmove-check PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

# ConnectMore starts an engine with no arguments.
configure_file(scripts/firstmove-connect6 ${PROJECT_BINARY_DIR} COPYONLY)
install(PROGRAMS scripts/firstmove-connect6 TYPE BIN)

# storage/books/books.cpp looks for the books in these two places.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/books ${PROJECT_BINARY_DIR}/books SYMBOLIC)
install(DIRECTORY books DESTINATION share/firstmove)

install(FILES library/firstmove.h TYPE INCLUDE)
install(DIRECTORY solver DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/firstmove
  FILES_MATCHING PATTERN *.h REGEX "solver/(games|guide|retrograde|search)$" EXCLUDE)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/firstmove)
set(made ${PROJECT_BINARY_DIR}/generated/install)
configure_package_config_file(cmake/firstmove-config.cmake.in ${made}/firstmove-config.cmake
  INSTALL_DESTINATION ${package} PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(${made}/firstmove-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES ${made}/firstmove-config.cmake ${made}/firstmove-config-version.cmake
  DESTINATION ${package})

# cli/CMakeLists.txt has the program write these.
set(help ${PROJECT_BINARY_DIR}/generated/help)
install(FILES ${help}.man DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME firstmove.1)
install(FILES ${help}.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
  RENAME firstmove)
install(FILES ${help}.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions
  RENAME _firstmove)

install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The firstmove maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "distributed solver of Connect Four, Hex and other board games")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It proves who wins, on threads or over MPI, keeps what it
proves, and shows it as tables, opening trees and a web explorer.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
# Only for programs that link the library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "libcsv-dev, libfmt-dev, libicu-dev, libprotobuf-dev, librocksdb-dev, libtomlplusplus-dev, libzstd-dev, zlib1g-dev")
include(CPack)
