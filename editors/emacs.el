;;; emacs.el --- Drives the set-up from docs/editors.md in a real Emacs  -*- lexical-binding: t -*-

(package-initialize)
(require 'eglot)
(require 'markdown-mode)
(load (getenv "MEMLS_SETUP") nil t t)

(defun eventually (what check)
  "Wait until CHECK holds, or fail with WHAT."
  (let ((deadline (+ (float-time) 60)))
    (while (not (funcall check))
      (when (> (float-time) deadline) (error "Never happened: %s" what))
      (accept-process-output nil 0.05))
    (message "ok: %s" what)))

(find-file ".ai/MEMORY.md")
;; eglot-ensure waits for the end of a command, and a batch has none.
(run-hooks 'post-command-hook)
(eventually "attaching" #'eglot-managed-p)
(flymake-start)
(eventually "a diagnostic"
            (lambda () (string-search "Unknown kind" (mapconcat #'flymake-diagnostic-text (flymake-diagnostics) ""))))

(search-forward "decison")
(cl-letf ((last-nonmenu-event ?a) ; as after a key, so that no mouse menu opens
          ((symbol-function 'completing-read) (lambda (_prompt actions &rest _) (car (all-completions "" actions)))))
  (call-interactively #'eglot-code-actions))
(eventually "a fix" (lambda () (string-search "[kind:decision]" (buffer-string))))

(goto-char (point-min))
(search-forward "port.py")
(eglot--signal-textDocument/didChange)
(let (shown)
  (set-window-buffer nil (current-buffer))
  (eglot-hover-eldoc-function (lambda (text &rest _) (setq shown text)))
  (eventually "a hover with the cited code" (lambda () (string-search "return 8080" (or shown "")))))

(memls-run "checkpoint")
(eventually "a checkpoint" (lambda () (file-exists-p "../CHECKPOINT.md")))
