"""`user_path.py add|remove FOLDER` edits the user's PATH, which NSIS would cut at 1,024 letters."""

import sys


def edited(path: str, folder: str, *, add: bool) -> str:
    """`path` with `folder` once at its end, or without it. All else stays as it is."""
    others = [it for it in path.split(";") if it.rstrip("\\").lower() != folder.lower()]
    return ";".join([*(others if path else []), *([folder] if add else [])])


def main(verb: str, folder: str) -> None:
    """Change the value in the registry. The installer announces the change."""
    import winreg

    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            path, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            path, kind = "", winreg.REG_EXPAND_SZ
        winreg.SetValueEx(key, "Path", 0, kind, edited(path, folder, add=verb == "add"))


if __name__ == "__main__":
    main(*sys.argv[1:])
