from dotcade.cli import main

main()
