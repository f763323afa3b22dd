# What `cmake --install` installs, and the Debian package that CPack makes of it.

include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS scalewright)
install(FILES app/packaging/scalewright.desktop DESTINATION ${data}/applications)
install(FILES app/packaging/scalewright.xml DESTINATION ${data}/mime/packages)
install(FILES app/packaging/scalewright.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES resources/icons/scalewright.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(DIRECTORY sample_projects DESTINATION ${data}/scalewright)
install(FILES README.md resources/measured/sources.csv DESTINATION ${data}/doc/scalewright)
install(DIRECTORY docs DESTINATION ${data}/doc/scalewright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME scalewright)
set(CPACK_PACKAGE_CONTACT "The Scalewright project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for GPU-cluster architects")
set(CPACK_PACKAGE_DESCRIPTION "Finds where a workload stops scaling on a drawn cluster, why, and at what cost,\nand writes the memo.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6sql6-sqlite, qt6-qpa-plugins, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, fonts-noto-core")
include(CPack)
