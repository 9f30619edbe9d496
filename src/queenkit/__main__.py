from queenkit.cli.app import main

main()
